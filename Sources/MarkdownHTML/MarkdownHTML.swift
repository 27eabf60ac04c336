import CCmark
import Foundation

/// Renders untrusted GitHub Markdown. Raw HTML shows as text, images become links, and only web and mail links stay.
package enum MarkdownHTML {
    private typealias Node = OpaquePointer

    /// Registering is not thread-safe, so it happens once, here.
    private static let extensionNames: [String] = {
        cmark_gfm_core_extensions_ensure_registered()
        return ["table", "strikethrough", "autolink", "tasklist"]
    }()

    /// cmark-gfm keeps the extensions' special characters in global tables while it parses.
    private static let lock = NSLock()

    /// `codeBlock` makes the HTML of a code block, and must escape both its arguments. Past `MarkdownLimits`, the
    /// text is shown as it was written.
    package static func render(_ markdown: String, codeBlock: ((_ code: String, _ info: String) -> String)? = nil)
        -> String
    {
        lock.lock()
        defer { lock.unlock() }
        // A single tilde is a home folder far more often than a strikethrough.
        let options = CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE | CMARK_OPT_HARDBREAKS
        let parser = cmark_parser_new(options)
        defer { cmark_parser_free(parser) }
        for name in extensionNames {
            cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
        }
        guard
            let document = MarkdownLimits.areExceeded(by: markdown)
                ? document(showing: markdown) : parse(markdown, with: parser)
        else { return "" }
        defer { cmark_node_free(document) }
        // Innermost first, so that replacing a node never frees one that is still to come.
        for node in nodes(in: document).reversed() {
            if let codeBlock, cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK {
                let (code, info) = (cmark_node_get_literal(node), cmark_node_get_fence_info(node))
                replace(
                    node,
                    withHTML: codeBlock(code.map { String(cString: $0) } ?? "", info.map { String(cString: $0) } ?? ""))
            } else {
                disarm(node)
            }
        }
        guard let html = cmark_render_html(document, options, cmark_parser_get_syntax_extensions(parser)) else {
            return ""
        }
        defer { free(html) }
        return String(cString: html)
    }

    private static func parse(_ markdown: String, with parser: OpaquePointer?) -> Node? {
        cmark_parser_feed(parser, markdown, markdown.utf8.count)
        return cmark_parser_finish(parser)
    }

    private static func document(showing text: String) -> Node? {
        let (document, block) = (cmark_node_new(CMARK_NODE_DOCUMENT), cmark_node_new(CMARK_NODE_CODE_BLOCK))
        cmark_node_set_literal(block, text)
        cmark_node_set_fence_info(block, "")
        cmark_node_append_child(document, block)
        return document
    }

    private static func nodes(in document: Node) -> [Node] {
        let iterator = cmark_iter_new(document)
        defer { cmark_iter_free(iterator) }
        var nodes: [Node] = []
        while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
            if event == CMARK_EVENT_ENTER { nodes.append(cmark_iter_get_node(iterator)) }
        }
        return nodes
    }

    private static func replace(_ node: Node, withHTML html: String) {
        let block = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK)
        cmark_node_set_on_enter(block, html)
        cmark_node_insert_before(node, block)
        cmark_node_free(node)
    }

    private static func disarm(_ node: Node) {
        switch cmark_node_get_type(node) {
        case CMARK_NODE_HTML_INLINE: showAsText(node, in: CMARK_NODE_TEXT)
        case CMARK_NODE_HTML_BLOCK: showAsText(node, in: CMARK_NODE_CODE_BLOCK)
        case CMARK_NODE_LINK, CMARK_NODE_IMAGE: keepOnlySafeLink(node)
        default: break
        }
    }

    private static func showAsText(_ node: Node, in type: cmark_node_type) {
        let text = cmark_node_new(type)
        cmark_node_set_literal(text, cmark_node_get_literal(node))
        cmark_node_insert_before(node, text)
        cmark_node_free(node)
    }

    private static func keepOnlySafeLink(_ node: Node) {
        let url = String(cString: cmark_node_get_url(node))
        if cmark_node_first_child(node) == nil {
            let label = cmark_node_new(CMARK_NODE_TEXT)
            cmark_node_set_literal(label, url)
            cmark_node_append_child(node, label)
        }
        if ["https://", "http://", "mailto:"].contains(where: url.lowercased().hasPrefix) {
            let link = cmark_node_new(CMARK_NODE_LINK)
            cmark_node_set_url(link, url)
            while let child = cmark_node_first_child(node) { cmark_node_append_child(link, child) }
            cmark_node_insert_before(node, link)
        } else {
            while let child = cmark_node_first_child(node) { cmark_node_insert_before(node, child) }
        }
        cmark_node_free(node)
    }
}
