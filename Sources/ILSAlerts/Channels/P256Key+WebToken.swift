import Cryptography
import ILSShared

extension P256Key {
    /// A JSON Web Token.
    func webToken(header: JSONValue, claims: JSONValue) throws -> String {
        let signed = [header, claims].map { Array(JSONNode($0).oneLine.utf8).base64URL }.joined(separator: ".")
        return "\(signed).\(try signature(of: Array(signed.utf8)).base64URL)"
    }
}
