import ILSShared

package struct GridSize: Equatable, Sendable {
    package let cols: Int
    package let rows: Int

    package init(cols: Int, rows: Int) throws(APIError) {
        guard (10...500).contains(cols) else { throw APIError(.validation, "The cols must be from 10 to 500.") }
        guard (2...200).contains(rows) else { throw APIError(.validation, "The rows must be from 2 to 200.") }
        (self.cols, self.rows) = (cols, rows)
    }
}
