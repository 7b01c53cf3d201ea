package dev.corridor.format.iso20022;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.HtmlUtils;

/** An element of an ISO 20022 message, known by its local name. Paths are names with slashes between. */
public final class XmlElement {
    public final String name;
    final List<XmlElement> children = new ArrayList<>(2);
    String text = "";
    /** ISO 20022's only attribute. */
    @Nullable
    String currency;

    /** Kept for a message's outermost element only. */
    @Nullable
    String namespace;

    public XmlElement(String name) {
        this.name = name;
    }

    /** The first at that path, or an empty element that belongs to nothing. */
    public XmlElement at(String path) {
        return follow(path, false);
    }

    /** A message takes a hundred of these, so the path is not split. */
    private XmlElement follow(String path, boolean make) {
        XmlElement found = this;
        for (int from = 0; from <= path.length(); ) {
            int slash = path.indexOf('/', from);
            int to = slash < 0 ? path.length() : slash;
            XmlElement child = found.first(path, from, to - from);
            if (child == null && !make) {
                return new XmlElement(path.substring(path.lastIndexOf('/') + 1));
            }
            found = child != null ? child : found.add(path.substring(from, to));
            from = to + 1;
        }
        return found;
    }

    private @Nullable XmlElement first(String path, int from, int length) {
        for (XmlElement child : children) {
            if (child.name.length() == length && path.startsWith(child.name, from)) {
                return child;
            }
        }
        return null;
    }

    public List<XmlElement> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** The text at the first of the paths that has any. */
    public @Nullable String text(String... paths) {
        for (String path : paths) {
            String found = at(path).text;
            if (!found.isEmpty()) {
                return found;
            }
        }
        return null;
    }

    public @Nullable String currency() {
        return currency;
    }

    /** The first at that path, which is made if it is missing. */
    public XmlElement make(String path) {
        return follow(path, true);
    }

    public XmlElement add(String childName) {
        XmlElement child = new XmlElement(childName);
        children.add(child);
        return child;
    }

    /** Sets the text at a path, unless the value is absent. Returns this. */
    public XmlElement put(String path, @Nullable Object value) {
        if (value != null) {
            make(path).text = value.toString();
        }
        return this;
    }

    public void setText(String value) {
        text = value;
    }

    public XmlElement putAmount(String path, String amount, String currencyCode) {
        put(path, amount).make(path).currency = currencyCode;
        return this;
    }

    void remove(String... childNames) {
        for (String childName : childNames) {
            children.removeIf(child -> child.name.equals(childName));
        }
    }

    XmlElement renamed(String newName) {
        XmlElement copy = new XmlElement(newName);
        copy.children.addAll(children);
        copy.text = text;
        copy.currency = currency;
        return copy;
    }

    /** As the one child of a Document in that message's namespace, such as {@code pacs.008.001.08}. */
    public String asDocument(String messageName) {
        return "<Document xmlns=\"urn:iso:std:iso:20022:tech:xsd:" + messageName + "\">" + this + "</Document>";
    }

    @Override
    public String toString() {
        StringBuilder xml = new StringBuilder(1024);
        write(xml);
        return xml.toString();
    }

    private void write(StringBuilder xml) {
        xml.append('<')
                .append(name)
                .append(currency == null ? "" : " Ccy=\"" + escape(currency) + "\"")
                .append('>')
                .append(escape(text));
        children.forEach(child -> child.write(xml));
        xml.append("</").append(name).append('>');
    }

    private static String escape(String text) {
        return text.isEmpty() ? text : HtmlUtils.htmlEscapeDecimal(text, UTF_8.name());
    }

    /** Wherever they are below this one. */
    void removeEverywhere(Set<String> names) {
        children.removeIf(child -> names.contains(child.name));
        children.forEach(child -> child.removeEverywhere(names));
    }
}
