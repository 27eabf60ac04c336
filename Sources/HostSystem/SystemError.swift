import Foundation

/// A failed system call, with what was being tried.
package struct SystemError: Error, CustomStringConvertible {
    package let action: String
    package let code: Int32

    package init(_ action: String, code: Int32 = errno) {
        self.action = action
        self.code = code
    }

    package var description: String { "Could not \(action): \(String(cString: strerror(code)))." }
}
