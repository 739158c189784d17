#include "core/extensions/InstructionPaths.h"

#include "core/base/Paths.h"
#include "core/extensions/Document.h"
#include "core/git/IgnoreRules.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/RuleMatch.h"
#include "core/platform/RealPath.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

QStringList foldersAbove(const QString &root, const Locations &locations)
{
    const auto isRepository = [](const QString &folder) { return QFileInfo::exists(folder + u"/.git"_s); };
    const QString home = realPath(locations.home);
    QStringList folders;
    qsizetype counted = 0;
    bool seeksRepository = !isRepository(root);
    for (QString folder = root.section(u'/', 0, -2); !folder.isEmpty();
         folder = folder.section(u'/', 0, -2)) {
        const bool isTop =
            seeksRepository && isRepository(folder) && !QFileInfo(folder).permission(QFile::WriteOther);
        seeksRepository &= !isTop;
        folders.prepend(folder);
        counted = isTop || isWithin(folder, home) ? folders.size() : counted;
    }
    return folders.last(counted);
}

QStringList foldersLeadingTo(const QString &file, const QString &root)
{
    static const QStringList packages{u"node_modules"_s, u"site-packages"_s, u"vendor"_s, u"_deps"_s,
                                      u".git"_s};
    QStringList folders;
    QString folder = root;
    for (const QString &name : isWithin(file, root)
             ? file.sliced(root.size()).section(u'/', 0, -2).split(u'/', Qt::SkipEmptyParts)
             : QStringList()) {
        if (packages.contains(name))
            break;
        folders.append(folder += u'/' + name);
    }
    return folders;
}

bool projectMayName(const Policy &policy, const QString &realPath)
{
    const QString &root = policy.workFolders.first();
    const QString inside = isWithin(realPath, root) ? realPath.sliced(root.size()) : QString();
    const bool isPrivate =
        inside.size() > 1 && !isMarkdown(inside) && IgnoreRules(root).ignores(realPath, false);
    Policy unasked = policy;
    unasked.mode = PermissionMode::Default;
    return mayReadUnasked(unasked, realPath)
        && (!isPrivate || anyMatchesPath(policy.allow, u"Read"_s, realPath));
}

QString skippedFileWarning(const QString &path, const QString &cause)
{
    return QCoreApplication::translate("Document", "%1 is not used. %2").arg(path, cause);
}

} // namespace systole
