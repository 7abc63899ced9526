package dev.weft.service.instance;

import java.util.regex.Pattern;

/** Makes host names that RFC 1123 allows from Weft's names, which start with a letter or digit and fit one label. */
public final class HostNames {
    private static final String LABEL = "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?";
    private static final Pattern VALID = Pattern.compile(LABEL + "(\\." + LABEL + ")*");

    private HostNames() {}

    /** One label, so that no part of a server's name is taken for its domain. */
    static String ofServer(String name) {
        return name.replaceAll("[._]+", "-").replaceFirst("-+$", "");
    }

    /** A cluster's scheduler knows its nodes by the names in the topology file, so a valid one is kept whole. */
    public static String ofClusterNode(String node) {
        return VALID.matcher(node).matches() ? node : ofServer(node);
    }
}
