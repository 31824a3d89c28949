package bridge.utilities;

import bridge.elements.Symbol;
import bridge.model.Model;
import javax.lang.model.element.Element;

/** The utilities from JDK 23. It is compiled only there, since earlier ones lack a type that it names. */
public final class Elements23 extends ElementUtilities {
    public Elements23(Model model) {
        super(model);
    }

    @Override
    public DocCommentKind getDocCommentKind(Element element) {
        DocComment comment = DocComment.of((Symbol) element);
        if (comment == null) {
            return null;
        }
        return comment.isMarkdown() ? DocCommentKind.END_OF_LINE : DocCommentKind.TRADITIONAL;
    }
}
