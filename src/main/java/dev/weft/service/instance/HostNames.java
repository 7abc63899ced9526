package dev.weft.service.instance;

import java.util.regex.Pattern;

/**
 * Turns Weft's names into valid RFC 1123 host names. Weft's names already start with a letter or digit, and are short
 * enough for one DNS label.
 */
public final class HostNames {
    private static final String LABEL = "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?";
    private static final Pattern VALID = Pattern.compile(LABEL + "(\\." + LABEL + ")*");

    private HostNames() {}

    /** Returns a single DNS label, so that no part of the server's name is mistaken for a domain. */
    static String ofServer(String name) {
        return name.replaceAll("[._]+", "-").replaceFirst("-+$", "");
    }

    /**
     * Keeps a node's name unchanged if it is a valid host name, because a cluster's scheduler knows its nodes by the
     * names in the topology file.
     */
    public static String ofClusterNode(String node) {
        return VALID.matcher(node).matches() ? node : ofServer(node);
    }
}
