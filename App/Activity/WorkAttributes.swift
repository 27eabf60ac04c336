import ActivityKit
import ILSShared

/// One server's Live Activity. Only its state passes through Apple.
struct WorkAttributes: ActivityAttributes {
    typealias ContentState = WorkSummary

    let serverID: String
    let name: String
}
