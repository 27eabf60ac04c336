import Foundation
import ILSShared

/// The pictures that were shown last, still compressed, so that scrolling back does not fetch them again.
struct PictureCache {
    static let byteLimit = 24_000_000

    /// Ordered least recently used first.
    private var entries: [(address: BlockAddress, data: Data)] = []

    mutating func picture(at address: BlockAddress) -> Data? {
        guard let data = entries.first(where: { $0.address == address })?.data else { return nil }
        keep(data, at: address)
        return data
    }

    mutating func keep(_ data: Data, at address: BlockAddress) {
        entries.removeAll { $0.address == address }
        entries.append((address, data))
        var size = entries.reduce(0) { $0 + $1.data.count }
        while size > Self.byteLimit { size -= entries.removeFirst().data.count }
    }
}
