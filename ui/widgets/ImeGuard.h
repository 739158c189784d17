#pragma once

#include <QObject>
#include <QPointer>

namespace systole {

/// Keeps Enter and Esc from the focused widget and from all shortcuts while an input method is composing
/// text. Both keys belong to the input method then, but some input methods forward them anyway.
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
