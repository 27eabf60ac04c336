"""Calls of the common tools, with their results."""

from dataclasses import dataclass

from sandbox.model import Json


@dataclass(frozen=True)
class ToolCall:
    name: str
    input: Json
    # What the model is told. Bytes are a PNG.
    result: str | bytes
    # The row's `toolUseResult`, in which the CLI keeps most output a second time.
    details: Json | None = None
    is_error: bool = False


def bash(command: str, output: str, description: str = "Run a command", is_error: bool = False) -> ToolCall:
    details = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False, "noOutputExpected": False}
    return ToolCall("Bash", {"command": command, "description": description}, output, details, is_error)


def read(path: str, content: str) -> ToolCall:
    lines = content.splitlines()
    numbered = "\n".join([f"{number}\t{line}" for number, line in enumerate(lines, 1)])
    file = {"filePath": path, "content": content, "numLines": len(lines), "startLine": 1, "totalLines": len(lines)}
    return ToolCall("Read", {"file_path": path}, numbered, {"type": "text", "file": file})


def grep(pattern: str, matches: str) -> ToolCall:
    details = {"mode": "content", "numFiles": 0, "filenames": [], "content": matches, "numLines": matches.count("\n")}
    return ToolCall("Grep", {"pattern": pattern, "output_mode": "content"}, matches, details)


def write(path: str, content: str) -> ToolCall:
    details: Json = {"type": "create", "filePath": path, "content": content, "structuredPatch": []}
    return ToolCall("Write", {"file_path": path, "content": content}, f"Created {path}", details)


def edit(path: str, old: str, new: str, original: str = "") -> ToolCall:
    details = {"filePath": path, "oldString": old, "newString": new, "originalFile": original, "replaceAll": False}
    return ToolCall("Edit", {"file_path": path, "old_string": old, "new_string": new}, f"Updated {path}", details)
