#pragma once

#include <QStringList>

#include <algorithm>
#include <array>
#include <optional>

namespace systole {

/// Maps an enum's values to and from their names in files, command-line flags and JSON.
template <typename Enum, std::size_t Count>
struct EnumNames {
    using Entry = std::pair<Enum, QStringView>;
    std::array<Entry, Count> entries;

    QString name(Enum value) const
    {
        const auto entry = std::ranges::find(entries, value, &Entry::first);
        Q_ASSERT(entry != entries.end());
        return entry->second.toString();
    }

    std::optional<Enum> value(QStringView name) const
    {
        const auto entry = std::ranges::find(entries, name, &Entry::second);
        return entry == entries.end() ? std::nullopt : std::optional(entry->first);
    }

    QStringList all() const
    {
        QStringList names;
        for (const Entry &entry : entries)
            names.append(entry.second.toString());
        return names;
    }

    /// Returns all names as "a, b, c", for use in messages.
    QString list() const { return all().join(u", "); }
};

template <typename Enum, std::size_t Count>
// NOLINTNEXTLINE(modernize-avoid-c-arrays): only a built-in array lets the count be deduced.
constexpr EnumNames<Enum, Count> enumNames(const std::pair<Enum, QStringView> (&entries)[Count])
{
    return {std::to_array(entries)};
}

} // namespace systole
