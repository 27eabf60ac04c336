"""A minimal MCP server on stdio. With an argument, it first writes its variable SECRET to that file."""

import json
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(os.environ.get("SECRET", ""))
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request:
            about = {"name": "mock", "version": "1"}
            result = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": about}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
