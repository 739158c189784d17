#pragma once

#include "core/base/Result.h"
#include "core/protocol/ReviewProgress.h"

#include <QHash>

#include <variant>

namespace systole {

/// Stores the user's work on reviews in a file that grows with each step, and is now and then rewritten.
/// docs/formats.md has the format. All functions block.
class ReviewLog
{
public:
    /// A hunk as it was when the user did something with it.
    struct MarkedHunk {
        QString path;
        QString base; ///< The digest of the text in which the hunk replaces lines.
        LineRange replaced;
        QByteArrayList lines;
        QString effect; ///< A digest of the file's new state if the lines do not tell all. Otherwise empty.
        HunkProgress progress;
    };

    /// All comments on a file, with the digests of the two texts that their lines refer to.
    struct Comments {
        QString path;
        QString before;
        QString after;
        QList<LineComment> comments;
    };

    struct Note {
        QString text;
    };

    using Entry = std::variant<MarkedHunk, Comments, Note>;

    /// With an empty `path`, nothing is stored on disk.
    explicit ReviewLog(const QString &path = {});

    /// Returns the entries, oldest first. An entry that a crash has cut short is left out.
    const QList<Entry> &entries();

    /// Returns the digest under which entries can refer to `text`. The text is stored with the next entries.
    QString addText(const QByteArray &text);
    QByteArray text(const QString &digest) const { return qUncompress(m_texts.value(digest)); }

    Result<void> append(const QList<Entry> &entries);
    Result<void> rewrite(const QList<Entry> &entries);

private:
    void load();

    QString m_path;
    bool m_isLoaded = false;
    bool m_needsRewrite = false; ///< True if the file does not end in a whole entry.
    bool m_isFromNewerVersion = false;
    int m_outdatedEntries = 0; ///< How many entries the file has beyond those in m_entries.
    QList<Entry> m_entries;
    QHash<QString, QByteArray> m_texts; ///< The compressed texts, by digest.
    QStringList m_unsavedTexts;
};

} // namespace systole
