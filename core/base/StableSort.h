#pragma once

#include <QList>

#include <algorithm>
#include <functional>

namespace systole {

/// Returns `items` ordered by `key`, with equal items in their former order. std::stable_sort() in libstdc++
/// 12 calls a deprecated function, which Clang reports.
template <typename T, typename Key>
QList<T> sortedBy(const QList<T> &items, const Key &key)
{
    QList<std::pair<std::decay_t<std::invoke_result_t<Key, const T &>>, qsizetype>> order;
    for (const T &item : items)
        order.append({std::invoke(key, item), order.size()});
    std::sort(order.begin(), order.end());
    QList<T> sorted;
    for (const auto &entry : std::as_const(order))
        sorted.append(items[entry.second]);
    return sorted;
}

} // namespace systole
