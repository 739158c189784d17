#pragma once

#include "core/base/Paths.h"
#include "core/extensions/FrontMatter.h"

#include <QStringList>

namespace systole {

/// A Markdown file written for a model, with optional YAML front matter.
struct Document {
    static constexpr qint64 maxBytes = 128 << 10;

    Fields fields; ///< The front matter.
    QString body;

    /// Reads the whole file as the body, without looking for front matter.
    static Result<Document> readPlain(const QString &path);
    static Result<Document> read(const QString &path);

    QString text(const QString &field) const { return fields.value(field).join(u' ').simplified(); }
    /// Returns the items of `field`, which may be a YAML list or a comma-separated string.
    QStringList list(const QString &field) const { return commaSeparated(fields.value(field).join(u',')); }
    /// Returns `otherwise` if `field` is missing or blank. Only "true", "yes", "on" and "1" are true.
    bool flag(const QString &field, bool otherwise) const;
    /// Returns those of `names` that the front matter has.
    QStringList fieldsAmong(QStringList names) const
    {
        names.removeIf([this](const QString &name) { return !fields.contains(name); });
        return names;
    }
};

bool isMarkdown(const QString &path);

/// Returns the Markdown files in and below `folder`, level by level in name order. Enters a folder only if
/// `mayEnter` accepts its real path.
QStringList markdownFilesIn(const QString &folder,
                            const std::function<bool(const QString &realPath)> &mayEnter);

} // namespace systole
