package dev.weft.platform.http;

import dev.weft.platform.net.InvalidValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page of a list the caller wants. */
public record Paging(
        @Nullable Integer limit,
        @Nullable String cursor,
        @Nullable Order order) {

    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1000;

    /** Whether the oldest or the newest items come first. */
    public enum Order {
        OLDEST,
        NEWEST
    }

    public boolean isNewestFirst() {
        return order == Order.NEWEST;
    }

    public int size() {
        if (limit != null && limit < 1) {
            throw new Refusal(Problem.INVALID_VALUE, "limit", limit + " is too small; ask for 1 to " + MAX_LIMIT);
        }
        return limit == null ? DEFAULT_LIMIT : Math.min(limit, MAX_LIMIT);
    }

    /** The sequence number after which the page starts; 0 for the first page. */
    public long after() {
        if (cursor == null || cursor.isEmpty()) {
            return 0;
        }
        if (!cursor.matches("[0-9]{1,18}")) {
            throw new Refusal(
                    Problem.INVALID_VALUE,
                    "cursor",
                    InvalidValue.quote(cursor) + " is not a cursor; pass the nextCursor of the page before");
        }
        return Long.parseLong(cursor);
    }

    /** Reads every page of a list, and returns all the items. */
    public static <T> List<T> all(Function<Paging, Page<T>> list) {
        List<T> items = new ArrayList<>();
        String next = "";
        while (next != null) {
            Page<T> page = list.apply(new Paging(MAX_LIMIT, next, null));
            items.addAll(page.items());
            next = page.nextCursor();
        }
        return items;
    }

    /** Pages a short list that is not in the database. */
    public <T> Page<T> of(List<T> all) {
        List<T> ordered = new ArrayList<>(all);
        if (isNewestFirst()) {
            Collections.reverse(ordered);
        }
        long end = after() + size();
        return new Page<>(
                ordered.stream().skip(after()).limit(size()).toList(), end < all.size() ? Long.toString(end) : null);
    }
}
