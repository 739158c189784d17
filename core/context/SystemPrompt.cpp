#include "core/context/SystemPrompt.h"

#include "core/base/Files.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

#include <QCoreApplication>
#include <QSysInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxInstructionBytes = 128 << 10;

/// Empty if there is no such file.
Result<QString> readInstructions(const WorkspaceView &workspace, const QString &name,
                                 const std::function<bool(const QString &)> &mayRead)
{
    const auto path = workspace.resolve(workspace.absolute(name));
    if (!path)
        return fail(path);
    if (workspace.status(*path).kind == FileStatus::Kind::Missing)
        return {};
    // A stranger's repository could link this name to the user's secrets.
    if (!mayRead(*path))
        return fail(
            ErrorKind::InvalidInput,
            QCoreApplication::translate("SystemPrompt", "The agent may not read %1 unasked.").arg(*path));
    const auto file = workspace.readText(*path);
    if (!file)
        return fail(file);
    const QByteArray content = file->value_or(TextFile()).content();
    if (content.size() > maxInstructionBytes)
        return fail(ErrorKind::TooLarge,
                    QCoreApplication::translate("SystemPrompt", "It is larger than %1 KiB.")
                        .arg(maxInstructionBytes >> 10));
    return QString::fromUtf8(content).replace(u"\r\n"_s, u"\n"_s).trimmed();
}

} // namespace

SystemPrompt buildSystemPrompt(const WorkspaceView &workspace,
                               const std::function<bool(const QString &path)> &mayRead)
{
    SystemPrompt prompt;
    prompt.sections.append(promptText(u"system"_s));
    prompt.sections.append(u"# Environment\nProject root: %1\nSystem: %2 on %3"_s.arg(
        workspace.root(), QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture()));

    QStringList included;
    for (const QString &name : {u"AGENTS.md"_s, u"CLAUDE.md"_s}) {
        const auto text = readInstructions(workspace, name, mayRead);
        if (!text) {
            prompt.warnings.append(QCoreApplication::translate("SystemPrompt", "%1 is not used. %2")
                                       .arg(name, text.error().message));
        } else if (!text->isEmpty() && !included.contains(*text)) {
            included.append(*text);
            prompt.sections.append(promptText(u"instructions"_s).arg(name, *text));
        }
    }
    return prompt;
}

} // namespace systole
