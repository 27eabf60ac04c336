import CYAML

/// Collects the scalars of a YAML mapping from libyaml's events.
struct YAMLScalars {
    private struct Level {
        let isMapping: Bool
        var key: String?
    }

    private static let depthLimit = 32
    private var levels: [Level] = []
    private var fields: [String: String] = [:]

    /// Nil if the text is not valid YAML.
    static func read(_ yaml: String) -> [String: String]? {
        // On the heap, because the parser keeps a pointer to itself.
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        defer { parser.deallocate() }
        guard yaml_parser_initialize(parser) == 1 else { return nil }
        defer { yaml_parser_delete(parser) }
        return Array((yaml + "\n").utf8).withUnsafeBufferPointer { input in
            yaml_parser_set_input_string(parser, input.baseAddress, input.count)
            var (scalars, event) = (YAMLScalars(), yaml_event_t())
            while scalars.levels.count < depthLimit, yaml_parser_parse(parser, &event) == 1 {
                defer { yaml_event_delete(&event) }
                if event.type == YAML_STREAM_END_EVENT { return scalars.fields }
                scalars.take(event)
            }
            return nil
        }
    }

    private mutating func take(_ event: yaml_event_t) {
        switch event.type {
        case YAML_MAPPING_START_EVENT, YAML_SEQUENCE_START_EVENT:
            levels.append(Level(isMapping: event.type == YAML_MAPPING_START_EVENT))
        case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT:
            levels.removeLast()
            endValue()
        case YAML_ALIAS_EVENT:
            endValue()
        case YAML_SCALAR_EVENT:
            let bytes = UnsafeBufferPointer(start: event.data.scalar.value, count: event.data.scalar.length)
            take(String(decoding: bytes, as: UTF8.self))
        default:
            break
        }
    }

    private mutating func take(_ scalar: String) {
        guard let level = levels.last, level.isMapping else { return }
        guard level.key != nil else {
            levels[levels.count - 1].key = scalar
            return
        }
        if levels.allSatisfy(\.isMapping) { fields[levels.compactMap(\.key).joined(separator: ".")] = scalar }
        endValue()
    }

    private mutating func endValue() {
        if !levels.isEmpty { levels[levels.count - 1].key = nil }
    }
}
