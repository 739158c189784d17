#include "ui/settings/TrustDialog.h"

#include "core/base/Paths.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QLocale>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr std::array kinds{Grant::Kind::McpServer, Grant::Kind::Hook,      Grant::Kind::Setting,
                           Grant::Kind::Folder,    Grant::Kind::AllowRule, Grant::Kind::SkillCommand,
                           Grant::Kind::Job};

void write(QTextCursor &cursor, const QString &text, const QFont &font, ColourRole token)
{
    QTextCharFormat format;
    format.setFont(font);
    format.setForeground(colour(token));
    // Line feeds are shown as symbols, since many blank lines could push the rest of a command out of sight.
    cursor.insertText(withInvisiblesShown(text).replace(u'\n', u"↵ "_s), format);
}

void startLine(QTextCursor &cursor, int spaceAbove)
{
    QTextBlockFormat format;
    format.setTopMargin(spaceAbove);
    if (!cursor.atStart())
        cursor.insertBlock(format);
}

} // namespace

TrustDialog::TrustDialog(const QString &root, const QList<Grant> &grants, QWidget *parent)
    : FramedDialog(parent)
{
    const Frame frame =
        makeFrame(tr("Trust this folder?"), {u"lock"_s, &Theme::amberMark, 16}, root.section(u'/', -1));
    frame.body->addWidget(
        new TextLabel(tr("Its settings ask for %1. None of that applies until you trust it, "
                         "and you are asked again if it changes. "
                         "Its deny rules and instructions count either way.")
                          .arg(summaryOf(grants))));
    QWidget *list = makeList(root, grants);
    Surface *box = boxed(list, {1, 1, 1, 1});
    frame.body->addWidget(box, 1);

    Button *decline = makeButton(tr("Don't trust"), u"refuse"_s);
    Button *trust = makeApproveButton();
    trust->setText(tr("Trust"));
    frame.footer->addWidget(decline);
    frame.footer->addStretch();
    setTabOrder(addCloseButton(frame, tr("Not now")), trust);
    frame.footer->addWidget(trust);

    for (Button *button : {decline, trust}) {
        connect(button, &Button::clicked, this, [this, trusted = button == trust] {
            emit answered(trusted);
            accept();
        });
    }
    resizeWithinScreen({720, 520});
    list->setFocus();
}

QString TrustDialog::summaryOf(const QList<Grant> &grants)
{
    QStringList counts;
    for (const Grant::Kind kind : kinds) {
        const int count = std::ranges::count(grants, kind, &Grant::kind);
        if (count > 0)
            counts.append(countOf(kind, count));
    }
    return QLocale().createSeparatedList(counts);
}

QString TrustDialog::countOf(Grant::Kind kind, int count)
{
    switch (kind) {
    case Grant::Kind::Hook:
        return tr("%n hook(s)", nullptr, count);
    case Grant::Kind::AllowRule:
        return tr("%n allow rule(s)", nullptr, count);
    case Grant::Kind::Folder:
        return tr("%n more folder(s)", nullptr, count);
    case Grant::Kind::McpServer:
        return tr("%n MCP server(s)", nullptr, count);
    case Grant::Kind::SkillCommand:
        return tr("%n command(s) in skills", nullptr, count);
    case Grant::Kind::Job:

        return tr("%n job(s)", nullptr, count);
    case Grant::Kind::Setting:
        break;
    }
    return tr("%n setting(s)", nullptr, count);
}

QString TrustDialog::headingFor(Grant::Kind kind)
{
    switch (kind) {
    case Grant::Kind::Hook:
        return tr("Commands that would run by themselves, in the sandbox unless you have switched it off");
    case Grant::Kind::AllowRule:
        return tr("What the agent could do without asking");
    case Grant::Kind::Folder:
        return tr("Folders that would count as part of the project");
    case Grant::Kind::McpServer:
        return tr(
            "MCP servers. Each would start with a session, outside the sandbox and with your environment");
    case Grant::Kind::SkillCommand:
        return tr("Commands that run when a skill is loaded, as far as they need no approval");
    case Grant::Kind::Job:

        return tr("Jobs. Each runs unattended, in a draft, when you start or schedule it");
    case Grant::Kind::Setting:
        break;
    }
    return tr("Settings. A provider or a baseUrl gets your prompts and code. The provider and the mode count "
              "from the next session");
}

QWidget *TrustDialog::makeList(const QString &root, const QList<Grant> &grants)
{
    auto *list = new QTextEdit;
    list->setObjectName(u"grants"_s);
    list->setAccessibleName(tr("What the folder asks for"));
    list->setReadOnly(true);
    list->document()->setDocumentMargin(12);
    const bool wasTrusted = !std::ranges::all_of(grants, &Grant::isNew);

    QTextCursor cursor(list->document());
    for (const Grant::Kind kind : kinds) {
        bool isFirst = true;
        for (const Grant &grant : grants) {
            if (grant.kind != kind)
                continue;
            if (std::exchange(isFirst, false)) {
                startLine(cursor, 16);
                write(cursor, headingFor(kind), uiFont(12, QFont::DemiBold), &Theme::muted);
            }
            startLine(cursor, 8);
            write(cursor, grant.text, codeFont(), &Theme::text);
            startLine(cursor, 2);
            if (wasTrusted && grant.isNew)
                write(cursor, tr("New") + u" · "_s, uiFont(11, QFont::DemiBold), &Theme::amber);
            const QString place = displayPath(grant.place, root);
            write(cursor, grant.trigger.isEmpty() ? place : grant.trigger + u" · "_s + place, uiFont(11),
                  &Theme::faint);
        }
    }
    list->moveCursor(QTextCursor::Start);
    return list;
}

} // namespace systole
