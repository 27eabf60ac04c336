import Foundation
import HostSystem
import ILSCore

/// The environment of the user who runs ILS. The home folder comes from `HOME` alone, never from the password file.
struct UserEnvironment {
    let variables: [String: String]
    let home: String
    let data: DataFolder

    init() throws {
        variables = try ServiceEnvironment.completing(ProcessInfo.processInfo.environment)
        guard let home = variables["HOME"], home.hasPrefix("/") else {
            throw Failure("HOME must be set to the path of your home folder.")
        }
        self.home = home
        data = try DataFolder(creating: variables.variable("ILS_HOME") ?? "\(home)/.ils")
    }
}
