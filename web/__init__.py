"""HTTP routes, the WebSocket endpoint and the browser shell."""
