import ClaudeCode
import Foundation
import HostSystem
import Testing

struct LocatorTests {
    @Test func claudeIsFoundOnThePathAndThenInTheNewestNodeVersion() async throws {
        try await withScratchFolder { home in
            let install = { (folder: String) in
                try Files.makePrivateFolder("\(home)/\(folder)")
                try Files.replace("\(home)/\(folder)/claude", with: [])
                chmod("\(home)/\(folder)/claude", 0o700)
            }
            let locator = ClaudeLocator(home: home, environment: ["PATH": "\(home)/bin"], systemFolders: [])
            #expect(locator.locate() == nil)
            for version in ["v9.9.0", "v22.1.0"] { try install(".nvm/versions/node/\(version)/bin") }
            #expect(locator.locate()?.environment["PATH"] == "\(home)/bin:\(home)/.nvm/versions/node/v22.1.0/bin")
            try install("bin")
            #expect(locator.locate()?.path == "\(home)/bin/claude")
        }
    }
}
