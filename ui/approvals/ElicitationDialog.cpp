#include "ui/approvals/ElicitationDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {

ElicitationDialog::ElicitationDialog(const QString &requestId, const ElicitationRequest &request,
                                     const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_request(request)
{
    const bool isAddress = !request.url.isEmpty();
    const Frame frame = addFrame(tr("The MCP server “%1” asks").arg(abridged(request.server, 40)),
                                 isAddress ? u"lock"_s : u"chat"_s, sessionTitle, tr("Decline"),
                                 isAddress ? tr("Open in browser") : tr("Send"));
    // The answer goes to the server, so there is no note for the model.
    noteEdit()->hide();
    frame.footer->insertStretch(1);

    auto *content = new QWidget;
    QVBoxLayout *layout = column(content, {0, 4, 8, 0}, 4);
    layout->addWidget(new TextLabel(withInvisiblesShown(request.message), uiFont(13), &Theme::text));
    if (isAddress)
        addAddress(*layout);
    for (const FormField &field : request.fields)
        addField(*layout, field);
    layout->addStretch();

    auto *scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(content);
    content->setAutoFillBackground(false);
    frame.body->addWidget(scroll, 1);
    check();
    resizeWithinScreen({minimumWidth(), std::min(content->heightForWidth(minimumWidth() - 64) + 170, 760)});
    if (!m_controls.isEmpty())
        m_controls.first().widget->setFocus();
}

Answer ElicitationDialog::approval() const
{
    Answer answer{.approved = true};
    for (const Control &control : m_controls)
        answer.formValues.append(control.value());
    return answer;
}

void ElicitationDialog::addAddress(QBoxLayout &layout) const
{
    // The encoded form shows a host whose letters only look like another's for what it is.
    const QString host = m_request.url.host(QUrl::EncodeUnicode);
    layout.addSpacing(8);
    layout.addWidget(new TextLabel(host, uiFont(15, QFont::DemiBold), &Theme::text));
    if (host.contains(u"xn--"))
        layout.addWidget(new TextLabel(tr("This name has unusual letters, and may imitate another site."),
                                       uiFont(12), &Theme::amber));
    QPlainTextEdit *whole = makeOutputView(u"address"_s);
    whole->setAccessibleName(tr("The whole address"));
    whole->setWordWrapMode(QTextOption::WrapAnywhere);
    whole->setPlainText(m_request.url.toString(QUrl::FullyEncoded));
    whole->setFixedHeight(110);
    layout.addWidget(boxed(whole, {8, 4, 1, 4}));
}

void ElicitationDialog::addField(QBoxLayout &layout, const FormField &field)
{
    using enum FormField::Type;
    const QString title = withInvisiblesShown(field.title);
    layout.addSpacing(10);
    layout.addWidget(new TextLabel(field.isRequired ? tr("%1 (required)").arg(title) : title,
                                   uiFont(13, QFont::DemiBold), &Theme::text));
    if (!isBlank(field.description))
        layout.addWidget(new TextLabel(withInvisiblesShown(field.description), uiFont(12), &Theme::faint));

    Control control = field.type == Text || field.type == Number || field.type == Integer
        ? makeLine(field)
        : makeOptions(field);
    control.widget->setObjectName(field.name);
    control.widget->setAccessibleName(title);
    control.widget->setAccessibleDescription(field.description);
    control.problem = new TextLabel({}, uiFont(12), &Theme::red);
    layout.addWidget(control.widget);
    layout.addWidget(control.problem);
    m_controls.append(control);
}

ElicitationDialog::Control ElicitationDialog::makeLine(const FormField &field) const
{
    auto *edit = new QLineEdit(field.initial.value(0));
    connect(edit, &QLineEdit::textChanged, this, &ElicitationDialog::check);
    return {edit, [edit] { return edit->text().isEmpty() ? QStringList() : QStringList{edit->text()}; }};
}

ElicitationDialog::Control ElicitationDialog::makeOptions(const FormField &field) const
{
    const QList<FormField::Option> options = field.type == FormField::Type::Boolean
        ? QList<FormField::Option>{{u"true"_s, tr("Yes")}, {u"false"_s, tr("No")}}
        : field.options;
    auto *group = new QWidget;
    QVBoxLayout *layout = column(group, {}, 2);
    QList<QAbstractButton *> buttons;
    for (const FormField::Option &option : options) {
        QAbstractButton *button = field.type == FormField::Type::Choices
            ? static_cast<QAbstractButton *>(new QCheckBox)
            : new QRadioButton;
        button->setText(plainCaption(withInvisiblesShown(abridged(option.title.simplified(), 90))));
        layout->addWidget(buttons.emplace_back(button));
        button->setChecked(field.initial.contains(option.value));
        connect(button, &QAbstractButton::toggled, this, &ElicitationDialog::check);
    }
    group->setFocusProxy(buttons.value(0));
    return {group, [buttons, options] {
                QStringList chosen;
                for (qsizetype index = 0; index < buttons.size(); ++index) {
                    if (buttons[index]->isChecked())
                        chosen.append(options[index].value);
                }
                return chosen;
            }};
}

void ElicitationDialog::check()
{
    for (qsizetype index = 0; index < m_controls.size(); ++index) {
        const QStringList value = m_controls[index].value();
        // The title says that a field is required, so a blank one needs no red text.
        const QString problem = value.isEmpty() ? QString() : m_request.fields[index].problemWith(value);
        m_controls[index].problem->setText(problem);
        m_controls[index].problem->setVisible(!problem.isEmpty());
    }
    setApprovable(m_request.accepts(approval().formValues));
}

} // namespace systole
