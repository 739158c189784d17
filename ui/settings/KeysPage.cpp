#include "ui/settings/KeysPage.h"

#include "ui/theme/Style.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QListWidget>

using namespace Qt::StringLiterals;

namespace systole {

KeysPage::KeysPage(const QList<KeyBinding> &bindings, const QMap<QString, QString> &chosen, QWidget *parent)
    : QWidget(parent)
    , m_bindings(bindings)
    , m_chosen(chosen)
    , m_filter(new QLineEdit)
    , m_list(new QListWidget)
    , m_recorder(new QKeySequenceEdit)
    , m_notice(new TextLabel({}, uiFont(12)))
{
    m_filter->setObjectName(u"keyFilter"_s);
    m_filter->setProperty(Style::compactProperty, true);
    m_filter->setPlaceholderText(tr("Find a command or a key"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_list->setObjectName(u"keys"_s);
    m_list->setAccessibleName(tr("Commands and their keys"));
    m_list->setItemDelegate(
        new SpanDelegate(28, [this](const QModelIndex &index) { return describe(index); }, this));
    m_list->addItems(QStringList(bindings.size(), QString()));
    m_recorder->setObjectName(u"newKey"_s);
    m_recorder->setAccessibleName(tr("The new key"));
    m_recorder->hide();
    m_notice->setObjectName(u"keyNotice"_s);

    QHBoxLayout *buttons = row(nullptr, {}, 8);
    const auto addButton = [this, buttons](const QString &text, const QString &name, const auto &action) {
        auto *button = new Button(text);
        button->setObjectName(name);
        connect(button, &Button::clicked, this, action);
        connect(m_list, &QListWidget::currentRowChanged, button,
                [button](int current) { button->setEnabled(current >= 0); });
        buttons->addWidget(button);
    };
    addButton(tr("Change…"), u"changeKey"_s, [this] { record(); });
    addButton(tr("No key"), u"removeKey"_s,
              [this] { choose(m_bindings.at(m_list->currentRow()).name, QString()); });
    addButton(tr("Default"), u"resetKey"_s,
              [this] { choose(m_bindings.at(m_list->currentRow()).name, std::nullopt); });
    buttons->addWidget(m_recorder);
    buttons->addWidget(m_notice, 1);

    QVBoxLayout *layout = column(this, {}, 8);
    layout->addWidget(m_filter);
    layout->addWidget(boxed(m_list, {1, 4, 1, 4}), 1);
    layout->addLayout(buttons);
    setFocusProxy(m_filter);

    connect(m_filter, &QLineEdit::textChanged, this, &KeysPage::refresh);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        if (m_list->currentRow() >= 0)
            record();
    });
    connect(m_list, &QListWidget::activated, this, &KeysPage::record);
    connect(m_recorder, &QKeySequenceEdit::keySequenceChanged, this, &KeysPage::bind, Qt::QueuedConnection);
    refresh();
}

QString KeysPage::keyTextOf(const KeyBinding &binding) const
{
    return m_keys.value(binding.name).value(0).toString(QKeySequence::NativeText);
}

SpanDelegate::Content KeysPage::describe(const QModelIndex &index) const
{
    const KeyBinding &binding = m_bindings.at(index.row());
    return {
        {{binding.title}, TextSpan::hint(binding.menu, 12)},
        {{keyTextOf(binding), uiFont(12), m_chosen.contains(binding.name) ? &Theme::accent : &Theme::muted}}};
}

void KeysPage::record()
{
    m_notice->setText(tr("Press the new key for “%1”.").arg(m_bindings.at(m_list->currentRow()).title));
    m_recorder->clear();
    m_recorder->show();
    m_recorder->setFocus();
}

void KeysPage::bind(const QKeySequence &key)
{
    if (key.isEmpty() || m_recorder->isHidden())
        return;
    m_list->setFocus();
    m_recorder->hide();
    m_notice->clear();
    if (key == QKeySequence(Qt::Key_Escape) || m_list->currentRow() < 0)
        return;
    if (!isUsableShortcut(key)) {
        m_notice->setText(tr("A key needs Ctrl, Alt or Meta, unless it is a function key."));
        return;
    }
    const QString name = m_bindings.at(m_list->currentRow()).name;
    for (const KeyBinding &other : std::as_const(m_bindings)) {
        if (other.name == name || !m_keys.value(other.name).contains(key))
            continue;
        m_notice->setText(tr("“%1” had that key, and has lost it.").arg(other.title));
        if (m_chosen.contains(other.name))
            choose(other.name, QString());
    }
    choose(name, key.toString(QKeySequence::PortableText));
}

void KeysPage::choose(const QString &name, const std::optional<QString> &key)
{
    if (key)
        m_chosen.insert(name, *key);
    else
        m_chosen.remove(name);
    emit changed(UserSetting::keyBinding(name, key));
    refresh();
}

void KeysPage::refresh()
{
    m_keys = keysInEffect(m_bindings, m_chosen);
    int firstShown = -1;
    for (int index = m_list->count() - 1; index >= 0; --index) {
        const KeyBinding &binding = m_bindings.at(index);
        QListWidgetItem *item = m_list->item(index);
        item->setText(QStringList{binding.title, binding.menu, keyTextOf(binding)}.join(u' '));
        item->setHidden(!item->text().contains(m_filter->text().trimmed(), Qt::CaseInsensitive));
        firstShown = item->isHidden() ? firstShown : index;
    }
    if (!m_list->currentItem() || m_list->currentItem()->isHidden())
        m_list->setCurrentRow(firstShown);
}

} // namespace systole
