#pragma once

#include <QObject>
#include <QPointer>

namespace systole {

/// While an input method is building a character, Enter and Esc belong to it. Some pass them on all the
/// same, so this keeps them from the text box that has the keyboard, and from every shortcut.
class ImeGuard : public QObject
{
    Q_OBJECT

public:
    explicit ImeGuard(QObject *parent);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QPointer<QObject> m_watched;
    bool m_isComposing = false;
};

} // namespace systole
