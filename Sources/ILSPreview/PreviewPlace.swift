import HTTPServer
import ILSAccess
import ILSShared

/// Where a preview must listen so that a device reaches it in the same way as it has reached ILS.
struct PreviewPlace: Equatable, Sendable {
    /// ILS's origin, as the device knows it.
    let parent: Origin
    /// The address of this machine to listen on.
    let address: String
    let isTLS: Bool
    let isThroughTailscaleServe: Bool

    /// Throws if the request came in a way that leads to ILS's own port alone.
    init(of request: HTTPRequest, in book: AddressBook) throws {
        let arrival = ServerIdentity.Arrival(headers: request.headers)
        if let served = book.state.servedURL, arrival.isThrough(served), let origin = Origin(served) {
            (parent, address, isTLS, isThroughTailscaleServe) = (origin, "127.0.0.1", false, true)
            return
        }
        let origin = request.headers["host"].flatMap { Origin((request.isTLS ? "https://" : "http://") + $0) }
        guard let origin, !arrival.isProxied, origin.port == book.listener?.port else {
            throw APIError(
                .conflict,
                "A preview needs a port of its own, and a tunnel or a proxy carries only ILS’s. Connect over Tailscale "
                    + "or the local network to open it.")
        }
        (parent, address, isTLS, isThroughTailscaleServe) = (origin, request.localAddress, request.isTLS, false)
    }

    func isOpen(in book: AddressBook) -> Bool {
        isThroughTailscaleServe ? book.state.servedURL == parent.url : book.listens(at: address)
    }
}
