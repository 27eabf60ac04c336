/// The folders in which Claude Code has been used.
package struct KnownFolders: Sendable {
    package let all: [String]
    /// Those for which its trust dialog was accepted. For a git repository, the key is the top of the main checkout.
    package let trusted: Set<String>
}
