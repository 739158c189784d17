#pragma once

#include "core/base/Result.h"

#include <QHash>
#include <QStringList>

namespace systole {

/// A Markdown file for a model, with or without YAML front matter.
struct Document {
    static constexpr qint64 maxBytes = 128 << 10;

    QHash<QString, QStringList> fields; ///< A single value is a list of one.
    QString body;

    /// All of it is the body.
    static Result<Document> readPlain(const QString &path);
    static Result<Document> read(const QString &path);

    QString text(const QString &field) const { return fields.value(field).join(u' ').simplified(); }
    bool flag(const QString &field, bool otherwise) const;
};

/// `markdown` with each character of its code blocks and code spans replaced by a space, so that positions
/// hold.
QString withCodeBlanked(const QString &markdown);

bool isMarkdown(const QString &path);

/// The Markdown files in `folder` and below, in order. It follows only those links that `mayEnter` allows.
QStringList markdownFilesIn(const QString &folder,
                            const std::function<bool(const QString &realPath)> &mayEnter);

} // namespace systole
