import ILSShared
import Testing

@testable import ILSChat
@testable import ILSCore
@testable import ILSSetup

struct SecretTests {
    @Test(arguments: [
        #"{"mcpServers": {"a": {"env": {"X": "hush"}, "headers": {"Y": "hush"}}}}"#,
        #"{"args": ["--token", "hush1", "--api-key=hush2", "--password", "hush3", "-e", "DB_PASS=hush4"]}"#,
        #"{"args": ["--header", "Authorization: Bearer hush", "postgres://me:hush@db/x"]}"#,
        #"{"url": "https://a/sk-hush5678901234567890/x?a=1&access_token=hush"}"#,
        #"{"env": {"ANTHROPIC_AUTH_TOKEN": "hush\u0041", "HTTPS_PROXY": "http://me:hush@proxy"},, "#,
        #"{"allow": ["Bash(curl -H \"X-Api-Key: hush\" x)"]}"#,
        #"{"args": ["--config", "{\"a\":\"b\",\"apiKey\":\"hush\"}", "{\"token\": \"hush hush\", \"n\": 1}"]}"#,
        #"{"args": ["Authorization:Bearer hush1", "X-Api-Key:hush2", "Authorization: token hush3"]}"#,
        #"{"args": ["postgresql://u:a/b+hush@h/db", "-p", "hush", "-phush", "hush", "-u", "me:hush"]}"#,
        #"{"env": {"PIN": 4711, "PLAIN": "hush"}, "apiKeyHelper": "echo hush", "url": "https://a/hush/mcp"}"#,
        #"{"allow": ["Bash(mysql -p hush)", "Bash(PW=hush run:*)", "Bash(login me hush"]}"#,
        #"{"hooks": {"Stop": [{"hooks": [{"command": "curl -u me:hush x"}, {"command": "curl hush2"}]}]}}"#,
        #"{"command": "AUTH=\"Bearer hush\" run --token  hush Server=db;User=me;Password=hush"}"#,
    ])
    func aSecretIsHiddenAndComesBack(text: String) throws {
        let masked = SecretJSON.masked(text)
        #expect(!masked.contains("hush") && !masked.contains("4711"))
        #expect(try SecretJSON.unmasked(masked, from: text) == text)
    }

    @Test func whatIsNoSecretStaysReadable() throws {
        let text = #"""
            {"apiKeyHelper": "/bin/key", "env": { "API_KEY": "${KEY}"},
             "skillOverrides": {"api-keys": "off"}, "note": "a *** b***", "args": ["-y", "@a/server", "--fast"],
             "url": "https://a.example/mcp", "deny": ["Bash(npm run test:*)", "Bash(git push *)", "Read(./.env)"],
             "allow": ["Bash(ssh-keygen:*)", "keycloak/keycloak:26", "Authorization:${AUTH}"]}
            """#
        #expect(SecretJSON.masked(text) == text)
        #expect(try SecretJSON.unmasked(text, from: "{}") == text)
    }

    @Test func aMaskThatWasMovedKeepsItsOwnSecretOrIsRefused() throws {
        let old = #"{"args": ["--token", "one", "--key", "two"], "url": "https://a?key=three"}"#
        #expect(try SecretJSON.unmasked(#"{"args": ["--key", "***"]}"#, from: old) == #"{"args": ["--key", "two"]}"#)
        for text in [#"{"url": "https://b?key=***"}"#, #"{"other": "***"}"#] {
            #expect(throws: APIError.self) { try SecretJSON.unmasked(text, from: old) }
        }
    }

    @Test func ofSeveralThatLookTheSameNoneIsEverTakenForAnother() throws {
        let rules = #"{"allow": ["Bash(mysql -p one)", "Bash(mysql -p two)"]}"#
        #expect(throws: APIError.self) { try SecretJSON.unmasked(#"{"allow": ["Bash(mysql ***)"]}"#, from: rules) }
        let hooks = { (first: String, second: String) in
            #"{"Stop": [{"matcher": "\#(first.prefix(1))", "command": "sh \#(first.dropFirst())"}, "#
                + #"{"matcher": "\#(second.prefix(1))", "command": "sh \#(second.dropFirst())"}]}"#
        }
        #expect(try SecretJSON.unmasked(hooks("B***", "A***"), from: hooks("Aone", "Btwo")) == hooks("Btwo", "Aone"))
    }

    @Test func aDotenvFileShowsOnlyItsNames() {
        let text = "A=hush\nexport B = 'hush\nhush=\nhush'\n\n# C=hush\n# hush\nEMPTY=\nhush==\n"
        #expect(SecretPlaces.masked(dotenv: text) == "A=***\nexport B = ***\n***\n***\n\n# C=***\n# ***\nEMPTY=\n***\n")
    }

    @Test(arguments: [#"{"url": "https://me:***@db?key=new"}"#, #"{"token": "***x"}"#])
    func aMaskBesideANewSecretIsNeverSaved(text: String) {
        let old = #"{"url": "https://me:hush@db?key=old", "token": "hush"}"#
        #expect(throws: APIError.self) { try SecretJSON.unmasked(text, from: old) }
    }

    @Test func partOfAHeaderIsHiddenInAServersMessage() throws {
        let json = try JSONDocument(text: #"{"headers": {"Authorization": "Bearer hush-hush"}}"#).root
        let entry = MCPEntry(name: "a", location: .user, json: json)
        #expect(entry.hidingSecrets(in: "hush-hush has expired") == "*** has expired")
    }

    @Test func maskingAnyTextKeepsItsLines() {
        let pieces = ["\"", "\\", "{", "]", ":", "key", "\n", "=", "://", "@", "?", " ", "é", "***"]
        for seed in 0..<2000 {
            var random = Seeded(seed)
            let text = random.text(from: pieces, upTo: 20)
            #expect(SecretJSON.masked(text).utf8.count { $0 == 0x0A } == text.utf8.count { $0 == 0x0A }, "seed \(seed)")
        }
    }
}
