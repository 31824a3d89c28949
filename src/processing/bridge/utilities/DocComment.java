package bridge.utilities;

import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.Declaration;
import bridge.elements.Symbol;
import bridge.model.Jdk;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a documentation comment, without its delimiters and margins. */
final class DocComment {
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\\\\\|\\\\u+(\\p{XDigit}{4})");
    private static final Pattern LINE_END = Pattern.compile("\r\n?");
    private static final Pattern MARGIN = Pattern.compile("(?<=\n)[ \t\f]*(\\*+|$(?!\n))");
    private static final Pattern OPENING =
            Pattern.compile(Jdk.VERSION >= 23 ? "\\A\\**[ \t\f]*\n?" : "\\A\\**\n?");
    private static final Pattern CLOSING = Pattern.compile("\\*+\\z");
    private static final String MARKDOWN = "///";
    private static final int FIRST_WITH_MARKDOWN = 23;

    private final String written;

    private DocComment(String written) {
        this.written = written;
    }

    /** Null if it has none. */
    static DocComment of(Symbol element) {
        Declaration declaration = element.declaration();
        if (declaration.place() == null || declaration.start() < 0) {
            return null;
        }
        var request = new Request(Topic.DOC_COMMENT).number(declaration.place().file()).number(declaration.start());
        String written = element.model().channel().ask(request).optionalText();
        boolean isKnown = written != null && (Jdk.VERSION >= FIRST_WITH_MARKDOWN || !written.startsWith(MARKDOWN));
        return isKnown ? new DocComment(written) : null;
    }

    boolean isMarkdown() {
        return written.startsWith(MARKDOWN);
    }

    String text() {
        String text = LINE_END.matcher(translated()).replaceAll("\n");
        if (isMarkdown()) {
            return markdown(text);
        }
        String inside = MARGIN.matcher(text.substring("/*".length(), text.length() - "*/".length())).replaceAll("");
        inside = Jdk.VERSION >= FIRST_WITH_MARKDOWN ? CLOSING.matcher(inside).replaceFirst("") : inside;
        return OPENING.matcher(inside).replaceFirst("");
    }

    /** JLS 3.3 */
    private String translated() {
        return UNICODE_ESCAPE.matcher(written).replaceAll(found -> Matcher.quoteReplacement(
                found.group(1) == null ? found.group() : String.valueOf((char) Integer.parseInt(found.group(1), 16))));
    }

    private static String markdown(String text) {
        List<String> lines = text.lines().map(line -> line.stripLeading().substring(MARKDOWN.length())).toList();
        int indent = lines.stream().filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length()).min().orElse(0);
        return String.join("\n", lines.stream().map(line -> line.substring(Math.min(indent, line.length()))).toList());
    }
}
