import Foundation
import HostSystem
import ILSCore
import ILSShared

/// A change while it is being made. It is stored at every step, so a crash half-way loses no old version.
package final class ChangeDraft: Sendable {
    let entry: ConfigChange
    let steps = Locked<[ChangeStep]>([])

    init(_ area: ConfigChange.Area, _ summary: String, path: String, isOutside: Bool = false) {
        var entry = ConfigChange(id: Identifier.make(), area: area, summary: summary, path: path, createdAt: Date())
        entry.isOutside = isOutside
        self.entry = entry
    }
}
