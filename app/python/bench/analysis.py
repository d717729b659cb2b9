"""A network's write-up in plain NetworkX, which `compare.py script` runs as it stands."""

import json
import sys

import matplotlib.pyplot as plt
import networkx as nx

network = nx.read_edgelist(sys.argv[1], nodetype=int)
components = sorted(nx.connected_components(network), key=len, reverse=True)
network.remove_nodes_from(set(network) - components[0])

closeness = nx.closeness_centrality(network)
betweenness = nx.betweenness_centrality(network)
findings = {
    "components": [len(component) for component in components],
    "distances": [nx.average_shortest_path_length(network), nx.diameter(network)],
    "closeness": list(closeness.values()),
    "betweenness": list(betweenness.values()),
}

plt.scatter(findings["closeness"], findings["betweenness"], s=8)
plt.xlabel("closeness")
plt.ylabel("betweenness")
plt.savefig(sys.argv[2])
print(json.dumps(findings))
