#include "core/extensions/Omissions.h"

#include "core/extensions/InstructionPaths.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {

void Omissions::addFault(const QString &path, const QString &root, const QString &cause)
{
    m_warnings.append(skippedFileWarning(displayPath(path, root), cause));
    m_items.append({m_kind, QFileInfo(path).fileName(), path, cause});
}

void Omissions::addOverridden(const QString &name, const QString &path, const QString &winner)
{
    m_items.append({m_kind, name, path,
                    QCoreApplication::translate("Document", "%1 has the same name, and wins.").arg(winner)});
}

void Omissions::addStray(const QString &path)
{
    if (!takeDocumentation(path))
        m_items.append(
            {m_kind, QFileInfo(path).fileName(), path,
             QFileInfo::exists(path)
                 ? QCoreApplication::translate("Document", "A skill is a folder with a SKILL.md in it.")
                 : QCoreApplication::translate("Document", "It is a link that leads nowhere.")});
}

void Omissions::addSurplus(const QString &name, const QString &path, qsizetype limit)
{
    m_items.append({m_kind, name, path,
                    QCoreApplication::translate("Document", "Systole takes only the first %1.").arg(limit)});
}

void Omissions::addFields(const QString &name, const QString &path, const QStringList &fields)
{
    if (!fields.isEmpty())
        m_items.append({m_kind, u"%1: %2"_s.arg(name, fields.join(u", ")), path,
                        QCoreApplication::translate(
                            "Document", "Systole does not act on these fields. The rest applies.")});
}

bool Omissions::takeDocumentation(const QString &path)
{
    // Only capitals count, since a command may well be called "changelog".
    static const QStringList names{u"README"_s,       u"CHANGELOG"_s, u"LICENSE"_s,
                                   u"CONTRIBUTING"_s, u"CLAUDE"_s,    u"AGENTS"_s};
    const QFileInfo file(path);
    if (!names.contains(file.baseName()))
        return false;
    m_items.append({m_kind, file.fileName(), path,
                    QCoreApplication::translate("Document", "It only describes its folder.")});
    return true;
}

} // namespace systole
