"""The backend is the package _bfs_networkx. Only old pickles name this one."""
