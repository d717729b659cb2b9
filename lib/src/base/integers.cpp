#include "base/integers.hpp"

#include <algorithm>
#include <charconv>

namespace bfs {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string_view take_until(std::string_view& text, std::string_view marks) {
  const std::string_view taken = text.substr(0, text.find_first_of(marks));
  text.remove_prefix(taken.size());
  return taken;
}

/// The digits of a number with no sign, if it is whole.
std::optional<std::string> whole_digits(std::string_view text) {
  constexpr std::size_t kUnroundedDigits = 10;
  std::string digits(take_until(text, ".eE"));
  std::string fraction;
  if (text.starts_with('.')) {
    fraction = take_until(text, "eE").substr(1);
    if (!is_digits(fraction)) return std::nullopt;
  }
  if (!is_digits(digits) || (text.empty() && fraction.size() == 3)) return std::nullopt;
  if (!text.empty()) {
    if (text.size() != 4 || text[1] != '+' || !is_digits(text.substr(2))) return std::nullopt;
    const std::size_t shift = std::stoul(std::string(text.substr(2)));
    if (shift > fraction.size() && shift >= kUnroundedDigits) return std::nullopt;
    fraction.resize(std::max(fraction.size(), shift), '0');
    digits += fraction.substr(0, shift);
    fraction.erase(0, shift);
  }
  if (fraction.find_first_not_of('0') != std::string::npos) return std::nullopt;
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

}  // namespace

std::optional<std::string> plain_integer(std::string_view text) {
  if (is_digits(text) && text.front() != '0') return std::string(text);
  constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
  const bool negative = text.starts_with('-') || text.starts_with(kTypesetMinus);
  if (negative || text.starts_with('+'))
    text.remove_prefix(text.starts_with(kTypesetMinus) ? kTypesetMinus.size() : 1);
  std::optional<std::string> digits = whole_digits(text);
  if (digits && negative && *digits != "0") digits->insert(digits->begin(), '-');
  return digits;
}

Parsed parse_integer(std::string_view text, std::int64_t& value) {
  const auto parse_whole = [&](std::string_view digits) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc{} && end == digits.data() + digits.size();
  };
  if (parse_whole(text)) return Parsed::integer;
  const std::optional<std::string> plain = plain_integer(text);
  if (!plain) return Parsed::other;
  return parse_whole(*plain) ? Parsed::integer : Parsed::overflow;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::int64_t value = 0;
  if (parse_integer(text, value) != Parsed::integer || value < 0) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

}  // namespace bfs
