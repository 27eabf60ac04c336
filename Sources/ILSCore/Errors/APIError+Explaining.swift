import Database
import Foundation
import HostSystem
import ILSShared

extension APIError {
    package static let shuttingDown = APIError(.unavailable, "The server is shutting down.", retryAfter: 1)

    /// Describes any error, for a reader who may see the server's internal details.
    package static func sentence(for error: any Error) -> String { (error as? APIError)?.reason ?? "\(error)" }

    /// Converts an error into one for a client. Nil for an internal error, whose details stay in the log.
    package init?(explaining error: any Error) {
        if let refusal = error as? APIError {
            self = refusal
        } else if Self.meansFullDisk(error) {
            self.init(.unavailable, "The server’s disk is full, so this was not saved. Free some space and try again.")
        } else if let fault = error as? DatabaseError, fault.isLossOfState {
            self.init(.unavailable, "\(fault) \(fault.advice)")
        } else {
            return nil
        }
    }

    private static func meansFullDisk(_ error: any Error) -> Bool {
        switch error {
        case DatabaseError.diskFull: true
        case let error as SystemError: [ENOSPC, EDQUOT].contains(error.code)
        case let error as CocoaError: error.code == .fileWriteOutOfSpace
        default: false
        }
    }
}

extension DatabaseError {
    /// The index is rebuilt when it is damaged, so only `state.db` needs the user.
    fileprivate var isLossOfState: Bool {
        switch self {
        case .gone: true
        case .damaged(let path, _): path.hasSuffix("/state.db")
        default: false
        }
    }
}
