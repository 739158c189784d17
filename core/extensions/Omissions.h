#pragma once

#include "core/extensions/Document.h"
#include "core/settings/SetUpItem.h"

namespace systole {

/// Collects the skills or subagent definitions, and the parts of them, that were found and are not used.
class Omissions
{
public:
    explicit Omissions(SetUpItem::Kind kind)
        : m_kind(kind)
    {
    }

    /// Records a file that cannot be used. The user gets a warning, with the path relative to `root`.
    void addFault(const QString &path, const QString &root, const QString &cause);
    void addOverridden(const QString &name, const QString &path, const QString &winner);
    /// Records an entry among the skills that is no folder with a SKILL.md.
    void addStray(const QString &path);
    void addSurplus(const QString &name, const QString &path, qsizetype limit);
    void addFields(const QString &name, const QString &path, const QStringList &fields);
    /// Returns true, and records it, if the file at `path` only describes its folder, as a README does.
    bool takeDocumentation(const QString &path);

    const QStringList &warnings() const { return m_warnings; }
    const SetUpItems &items() const { return m_items; }

private:
    SetUpItem::Kind m_kind;
    QStringList m_warnings;
    SetUpItems m_items;
};

} // namespace systole
