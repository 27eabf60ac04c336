/// A string from a set that a newer server may extend. Unlike an enum, it decodes values that it does not know, so a
/// `switch` over one needs a `default`.
public protocol OpenName: RawRepresentable, Codable, Hashable, Sendable where RawValue == String {
    init(rawValue: String)
}
