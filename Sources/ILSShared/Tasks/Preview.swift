/// A way into one loopback port of the server's machine, for one device.
public struct Preview: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    /// The dev server's port.
    public var port: Int
    /// Where the preview is served.
    public var origin: String
    /// Lets one browser in, within a minute. Only the request that opens a preview gets it.
    public var url: String?

    package init(id: String, port: Int, origin: String) { (self.id, self.port, self.origin) = (id, port, origin) }
}

public struct PreviewRequest: Codable, Hashable, Sendable {
    public var port: Int
    /// The first page, with its query. It starts with a slash.
    public var path: String?

    public init(port: Int, path: String? = nil) { (self.port, self.path) = (port, path) }
}
