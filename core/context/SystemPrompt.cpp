#include "core/context/SystemPrompt.h"

#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/conversation/TokenEstimate.h"
#include "core/workspace/Workspace.h"

#include <QSysInfo>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {

QStringList buildSystemPrompt(const QString &root, const QList<Instruction> &unconditional)
{
    QStringList sections{promptText(u"system"_s),
                         u"# Environment\nProject root: %1\nSystem: %2 on %3"_s.arg(
                             root, QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture())};
    for (const Instruction &each : unconditional)
        sections.append(promptText(each.isUsers ? u"own-instructions"_s : u"instructions"_s)
                            .arg(displayPath(each.path, root), each.text));
    return sections;
}

QList<Message> instructionReminders(const QString &root, const QList<Instruction> &pathScoped, qint64 tokens)
{
    QList<Message> reminders;
    for (const Instruction &each : pathScoped | std::views::reverse) {
        const qint64 size = estimateTokens(each.text);
        const bool fits = size <= tokens;
        tokens -= fits ? size : 0;
        const QString text =
            promptText(u"later-instructions"_s)
                .arg(displayPath(each.path, root), each.scope,
                     fits ? each.text : u"If you have not been given their text, read that file."_s);
        reminders.prepend(noteToModel(escapeTags(text), u"instructions:%1:%2"_s.arg(each.scope, each.path)));
    }
    return reminders;
}

} // namespace systole
