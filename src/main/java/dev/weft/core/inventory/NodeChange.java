package dev.weft.core.inventory;

/** One column of a stored node that an import changes. An empty value means none. */
public record NodeChange(String node, String column, String from, String to) {
    String summary() {
        return column + " from \"" + from + "\" to \"" + to + "\"";
    }
}
