import Foundation
import ILSServices

/// Whose ILS this is. The home folder comes from `HOME` alone, never from the password file.
struct UserEnvironment {
    let variables = ProcessInfo.processInfo.environment
    let home: String
    let data: DataFolder

    init() throws {
        guard let home = variables["HOME"], home.hasPrefix("/") else {
            throw Failure("HOME must be set to the path of your home folder.")
        }
        self.home = home
        data = try DataFolder(creating: variables["ILS_HOME"].flatMap { $0.isEmpty ? nil : $0 } ?? "\(home)/.ils")
    }
}
