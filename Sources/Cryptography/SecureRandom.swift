package enum SecureRandom {
    /// Returns cryptographically secure bytes: Swift's default generator uses the kernel's.
    package static func bytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in UInt8.random(in: .min ... .max) } }
}
