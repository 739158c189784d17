#include "ui/settings/McpServerDialog.h"

#include "ui/widgets/Button.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

McpServerDialog::McpServerDialog(const QStringList &takenNames, QWidget *parent)
    : FramedDialog(parent)
    , m_takenNames(takenNames)
    , m_name(new QLineEdit)
    , m_target(new QLineEdit)
    , m_values(new QPlainTextEdit)
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    const Frame frame = makeFrame(tr("Add an MCP server"), {u"plus"_s, &Theme::muted, 16}, {});
    Surface *box = boxed(m_values, {6, 4, 1, 4});
    const auto addField = [&frame](QWidget *field, QWidget *shown, const QString &label,
                                   const QString &name) {
        field->setObjectName(name);
        field->setAccessibleName(label);
        field->setFont(codeFont());
        frame.body->addWidget(new TextLabel(label));
        frame.body->addWidget(shown);
    };
    addField(m_name, m_name, tr("Name"), u"serverName"_s);
    addField(m_target, m_target, tr("Command, or address"), u"serverTarget"_s);
    addField(m_values, box, tr("Variables for a command, or headers for an address, one on each line"),
             u"serverValues"_s);
    m_target->setPlaceholderText(u"npx -y some-server   |   https://example.com/mcp"_s);
    m_values->setPlaceholderText(u"Authorization: Bearer ${MY_TOKEN}"_s);
    m_values->setTabChangesFocus(true);
    m_problem->setObjectName(u"serverProblem"_s);
    frame.body->addWidget(
        new TextLabel(tr("They are saved as plain text. Write ${NAME} to take a token from the environment."),
                      uiFont(12), &Theme::faint));
    frame.body->addWidget(m_problem);

    Button *add = makeApproveButton();
    add->setText(tr("Add"));
    frame.footer->addStretch();
    setTabOrder(addCloseButton(frame, tr("Cancel")), add);
    frame.footer->addWidget(add);
    connect(add, &Button::clicked, this, &McpServerDialog::submit);
    resize(600, 460);
    m_name->setFocus();
}

void McpServerDialog::submit()
{
    static const QRegularExpression plainName(uR"(\A[\w-]{1,40}\z)"_s);
    static const QRegularExpression pair(uR"(\A\s*([\w-]+)\s*[:=](.*)\z)"_s);
    const QString name = m_name->text().trimmed();
    const QString target = m_target->text().trimmed();
    QString problem = !name.contains(plainName) ? tr("Give it a name of letters, digits, “-” and “_”.")
        : m_takenNames.contains(name)           ? tr("There is a server of that name already.")
        : target.isEmpty()                      ? tr("Give its command or its address.")
                                                : QString();
    QMap<QString, QString> values;
    for (const QString &line : m_values->toPlainText().split(u'\n')) {
        if (const QRegularExpressionMatch match = pair.match(line); match.hasMatch())
            values.insert(match.captured(1), match.captured(2).trimmed());
        else if (!line.trimmed().isEmpty())
            problem = tr("Write each line as NAME=value, or as Name: value.");
    }
    m_problem->setText(problem);
    if (!problem.isEmpty())
        return;
    emit entered(name, UserSetting::mcpServer(name, target, values));
    accept();
}

} // namespace systole
