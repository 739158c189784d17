#pragma once

#include <QStringList>

namespace systole {

/// A one-line summary, for the user, of the tool calls in one response.
struct BatchSummary {
    QStringList callIds;
    QString text;
    bool operator==(const BatchSummary &) const = default;
};

/// Records that the user rewound. If the conversation was rewound, this record's parent is the rewind's
/// target.
struct Rewind {
    QString from; ///< The id of the last record before the rewind.
    int files = 0; ///< The number of files that were changed.
    bool conversation = false; ///< True if the conversation was rewound, and false if only files changed.
    /// True if the record marks applying a draft, which can be undone like a rewind.
    bool appliesDraft = false;

    bool operator==(const Rewind &) const = default;
};

} // namespace systole
