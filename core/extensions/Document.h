#pragma once

#include "core/base/Paths.h"
#include "core/extensions/FrontMatter.h"

#include <QStringList>

namespace systole {

/// A Markdown file for a model, with or without YAML front matter.
struct Document {
    static constexpr qint64 maxBytes = 128 << 10;

    Fields fields;
    QString body;

    /// All of it is the body.
    static Result<Document> readPlain(const QString &path);
    static Result<Document> read(const QString &path);

    QString text(const QString &field) const { return fields.value(field).join(u' ').simplified(); }
    /// A list, or one text with commas.
    QStringList list(const QString &field) const { return commaSeparated(fields.value(field).join(u',')); }
    bool flag(const QString &field, bool otherwise) const;
};

bool isMarkdown(const QString &path);

/// The Markdown files in `folder` and below, in order. It follows only those links that `mayEnter` allows.
QStringList markdownFilesIn(const QString &folder,
                            const std::function<bool(const QString &realPath)> &mayEnter);

} // namespace systole
