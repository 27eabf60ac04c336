extension MCPDefinition {
    /// From an entry of `mcpServers`.
    package init(entry: JSONNode) {
        let pairs = { (key: String) in entry[key]?.value.object?.compactMapValues(\.string) }
        self.init(
            type: entry["type"]?.string.map(MCPTransport.init), command: entry["command"]?.string,
            args: entry["args"]?.strings, env: pairs("env"), url: entry["url"]?.string, headers: pairs("headers"))
        let known = ["type", "command", "args", "env", "url", "headers"]
        let others = entry.value.object?.filter { !known.contains($0.key) }
        extra = others?.isEmpty == false ? others : nil
    }
}
