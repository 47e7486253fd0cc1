"""What import-linter's layers cannot say."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle_even_for_types():
    graph = grimp.build_graph("gamed", "protocols", "storage", "web", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(graph.modules) > 300
