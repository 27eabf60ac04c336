import HostSystem
import ILSShared

/// The administrator's `managed-mcp.json`. While it exists, Claude Code uses its servers and no others. Every member
/// blocks the calling thread.
package enum ManagedServers {
    #if os(macOS)
        package static let path = "/Library/Application Support/ClaudeCode/managed-mcp.json"
    #else
        package static let path = "/etc/claude-code/managed-mcp.json"
    #endif

    package static var exist: Bool { Files.exists(path) }

    package static var entries: [JSONNode] { (try? readPluginFile(path))?["mcpServers"]?.members ?? [] }
}
