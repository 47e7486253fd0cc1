"""
The core's parts, made in layers. A layer hands each of its parts the few things that it uses from
the layers below, and keeps as attributes what the layers above need. No part is handed a layer.
"""
