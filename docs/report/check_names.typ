// Fails if no font has some character of the input `names`, which Typst would show as an empty box.

#context {
  let ink(letter) = measure(text(top-edge: "bounds", bottom-edge: "bounds", letter))
  let missing = sys.inputs.names.codepoints().filter(letter => ink(letter) == ink("\u{10fffd}"))
  assert(missing == (), message: "no font has <" + missing.dedup().join() + ">")
}
