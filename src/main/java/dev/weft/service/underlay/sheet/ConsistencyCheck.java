package dev.weft.service.underlay.sheet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Remembers the first value that a sheet gives for each key, and reports each conflicting value once. */
final class ConsistencyCheck<K, V> {
    record First<V>(V value, int row) {
        @Override
        public String toString() {
            return value + " in row " + row;
        }
    }

    private final Map<K, First<V>> firsts = new HashMap<>();
    private final Set<Map.Entry<K, V>> told = new HashSet<>();

    /** Returns the earlier value that this one contradicts, unless that conflict has already been reported. */
    Optional<First<V>> contradicts(K key, V value, int row) {
        return Optional.ofNullable(firsts.putIfAbsent(key, new First<>(value, row)))
                .filter(first -> !first.value().equals(value) && told.add(Map.entry(key, value)));
    }
}
