#pragma once

#include "core/base/Result.h"

#include <QDate>
#include <QStringList>

namespace systole {

/// A project's memory: one Markdown file, in which each list item or line is a note. Systole ends its own
/// with their date, and changes no others. Everything here blocks, and is safe beside other sessions.
class MemoryFile
{
public:
    static constexpr qint64 maxBytes = 256 << 10;

    explicit MemoryFile(const QString &folder);

    QString path() const;
    /// Empty if there is no file.
    Result<QString> text() const;
    Result<QStringList> notes() const;

    /// Gives those that were new, as they now stand.
    Result<QStringList> add(const QStringList &notes, QDate today) const;
    /// What the user has made of `base`. Notes that were added since stay.
    Result<void> save(const QString &edited, const QString &base) const;

    /// Once a day at most, and only when there are many and some are new.
    bool wantsTidying(const QDateTime &now) const;
    /// Moves those of `outdated` that are Systole's own, and still there, to retired.md.
    Result<void> archive(const QStringList &outdated) const;

    static bool isOwn(const QString &note);

private:
    Result<void> update(const std::function<Result<void>(QString &text)> &change) const;

    QString m_folder;
};

} // namespace systole
