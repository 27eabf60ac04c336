import ILSShared

extension ErrorCode {
    package var httpStatus: Int {
        switch self {
        case .badRequest: 400
        case .unauthorized: 401
        case .forbidden, .untrusted: 403
        case .notFound: 404
        case .methodNotAllowed: 405
        case .conflict, .sessionLive, .readOnly, .budgetExhausted, .hostKeyUnknown, .hostKeyChanged: 409
        case .tooLarge: 413
        case .validation: 422
        case .rateLimited: 429
        case .upstream: 502
        case .unavailable: 503
        default: 500
        }
    }
}
