"""The NetworkX backend of bfs.

It has a package of its own because every `import networkx` runs this file, which must therefore
import nothing, and must work where a script's own bfs.py hides the package of that name.
"""

SEARCHES = (
    "all_pairs_shortest_path",
    "all_pairs_shortest_path_length",
    "ancestors",
    "bidirectional_shortest_path",
    "descendants",
    "descendants_at_distance",
    "ego_graph",
    "has_path",
    "shortest_path",
    "shortest_path_length",
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_target_shortest_path",
    "single_target_shortest_path_length",
)
MEASURES = (
    "average_shortest_path_length",
    "center",
    "closeness_centrality",
    "diameter",
    "eccentricity",
    "global_efficiency",
    "harmonic_centrality",
    "periphery",
    "radius",
    "wiener_index",
)
BETWEENNESS = ("betweenness_centrality", "edge_betweenness_centrality")
COMPONENTS = (
    "connected_components",
    "is_connected",
    "is_strongly_connected",
    "is_weakly_connected",
    "node_connected_component",
    "number_connected_components",
    "number_strongly_connected_components",
    "number_weakly_connected_components",
    "strongly_connected_components",
    "weakly_connected_components",
)
FUNCTIONS = SEARCHES + MEASURES + BETWEENNESS + COMPONENTS


def info() -> dict[str, object]:
    """What NetworkX lists in `nx.utils.backends.backend_info`, and in its functions' help."""
    return {
        "backend_name": "bfs",
        "project": "bfs",
        "package": "bfs",
        "short_summary": "Unweighted breadth-first search on the CPU or a GPU.",
        "functions": {name: {} for name in sorted(FUNCTIONS)},
    }
