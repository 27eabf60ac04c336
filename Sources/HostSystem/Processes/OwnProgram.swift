import Foundation

package enum OwnProgram {
    /// The path by which others should start this program. A link on the search path is preferred, since a package
    /// manager keeps that while the file behind it moves with every version. Blocks the calling thread.
    package static func path(searching folders: [String]) throws -> String {
        #if os(Linux)
            let own = try Files.resolve("/proc/self/exe")
        #else
            let own = try Files.resolve(Bundle.main.executablePath ?? CommandLine.arguments[0])
        #endif
        let name = own.split(separator: "/").last ?? ""
        let links = folders.map { "\($0)/\(name)" }
        return links.first { (try? Files.resolve($0)) == own } ?? own
    }
}
