import Foundation
import HostSystem
import ILSShared

/// Converts an error in one of the user's files into an `APIError` that names the file.
package func explainingErrors<Value>(
    of path: String, isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Value
) async throws -> Value {
    do {
        return try await work()
    } catch let problem as TextProblem {
        throw APIError(.conflict, "\(path) has a mistake, so ILS leaves it alone. \(problem)")
    } catch let error as SystemError {
        throw APIError(explaining: error) ?? APIError(.conflict, error.description)
    } catch let error as CocoaError {
        throw APIError(explaining: error) ?? APIError(.conflict, "\(path): \(error.localizedDescription)")
    }
}
